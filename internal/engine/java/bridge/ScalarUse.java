package gulisql;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A use of a UDF or a GenericUDF. */
final class ScalarUse extends Use {
    private final GenericUDF function;
    private final ObjectInspector result;

    ScalarUse(GenericUDF function, ObjectInspector[] params) throws HiveException {
        super(params);
        this.function = function;
        result = function.initialize(params);
    }

    @Override
    ObjectInspector result() {
        return result;
    }

    @Override
    void call(ByteBuffer in, DataOutputStream out) throws HiveException, IOException {
        Object[] arguments = readArguments(in);
        GenericUDF.DeferredObject[] deferred = new GenericUDF.DeferredObject[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            deferred[i] = new GenericUDF.DeferredJavaObject(arguments[i]);
        }
        Values.write(out, function.evaluate(deferred), result);
    }

    @Override
    int end() throws IOException {
        function.close();
        return 0;
    }
}
