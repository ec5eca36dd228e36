package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.io.Text;

/** Functions of Hive's first and simplest kind. */
public final class Plain {
    private Plain() {
    }

    /** Has several methods, of which Hive picks one by the arguments. */
    public static class Twice extends UDF {
        public Text evaluate(Text text) {
            return text == null ? new Text("none") : new Text(text + "" + text);
        }

        public int evaluate(int n) {
            return 2 * n;
        }

        public Double evaluate(Double x) {
            return x == null ? null : 2 * x;
        }
    }

    /** Takes and gives collections. */
    public static class Tally extends UDF {
        public Map<String, List<Integer>> evaluate(List<String> words) {
            if (words == null) {
                return null;
            }
            Map<String, List<Integer>> places = new TreeMap<>();
            for (int i = 0; i < words.size(); i++) {
                places.computeIfAbsent(words.get(i).toUpperCase(Locale.ROOT), word -> new ArrayList<>()).add(i);
            }
            return places;
        }
    }

    /** Numbers its calls. */
    @UDFType(deterministic = false, stateful = true)
    public static class Sequence extends UDF {
        private long calls;

        public long evaluate() {
            return ++calls;
        }
    }

    /** Reads a file that was added. */
    public static class FirstLine extends UDF {
        public String evaluate(String name) throws IOException {
            return Files.readAllLines(Paths.get(name)).get(0);
        }
    }

    /** Misbehaves as it is told. */
    public static class Unruly extends UDF {
        public String evaluate(String deed) throws InterruptedException {
            switch (deed) {
                case "throw":
                    throw new IllegalStateException("told to throw");
                case "exit":
                    System.err.println("told to exit");
                    System.exit(3);
                    break;
                case "hang":
                    Thread.sleep(Long.MAX_VALUE);
                    break;
                case "print":
                    System.out.println("noise");
                    System.err.print("more noise");
                    break;
                default:
            }
            return deed;
        }
    }
}
