package example;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** Gives its one argument back, with its type and whether it is a constant. */
public class Inspect extends GenericUDF {
    private ObjectInspector type;

    @Override
    public ObjectInspector initialize(ObjectInspector[] params) throws UDFArgumentException {
        if (params.length != 1) {
            throw new UDFArgumentException("inspect takes one argument");
        }
        type = params[0];
        return ObjectInspectorFactory.getStandardStructObjectInspector(Arrays.asList("type", "constant", "value"), Arrays.asList(
            PrimitiveObjectInspectorFactory.javaStringObjectInspector, PrimitiveObjectInspectorFactory.javaBooleanObjectInspector, type));
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
        return new Object[] {type.getTypeName(), type instanceof ConstantObjectInspector, arguments[0].get()};
    }

    @Override
    public String getDisplayString(String[] children) {
        return getStandardDisplayString("inspect", children);
    }
}
