package example;

import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDAFEvaluator;

/** An aggregate of Hive's first kind: the longest text. */
public class Longest extends UDAF {
    /** Keeps the longest so far. */
    public static class Evaluator implements UDAFEvaluator {
        private String longest;

        @Override
        public void init() {
            longest = null;
        }

        public boolean iterate(String text) {
            if (text != null && (longest == null || text.length() > longest.length())) {
                longest = text;
            }
            return true;
        }

        public String terminatePartial() {
            return longest;
        }

        public boolean merge(String other) {
            return iterate(other);
        }

        public String terminate() {
            return longest;
        }
    }
}
