package example;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** Turns "a=1 b=2" into a row for each pair. It fills one array again and again, as many functions do. */
public class Pairs extends GenericUDTF {
    private final Object[] row = new Object[2];

    @Override
    public StructObjectInspector initialize(ObjectInspector[] params) {
        return ObjectInspectorFactory.getStandardStructObjectInspector(Arrays.asList("name", "amount"), Arrays.asList(
            PrimitiveObjectInspectorFactory.javaStringObjectInspector, PrimitiveObjectInspectorFactory.javaIntObjectInspector));
    }

    @Override
    public void process(Object[] arguments) throws HiveException {
        for (String pair : String.valueOf(arguments[0]).split(" ")) {
            String[] parts = pair.split("=");
            if (parts.length == 2) {
                row[0] = parts[0];
                row[1] = Integer.valueOf(parts[1]);
                forward(row);
            }
        }
    }

    @Override
    public void close() {
    }
}
