package gulisql;

import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** One place in a statement that calls a function. As in Hive, each has an instance of its own. */
abstract class Use {
    final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final List<Function<ByteBuffer, Object>> readers = new ArrayList<>();

    Use(ObjectInspector[] params) {
        for (ObjectInspector param : params) {
            readers.add(Values.reader(param));
        }
    }

    static char kindOf(Class<?> function) {
        if (UDF.class.isAssignableFrom(function) || GenericUDF.class.isAssignableFrom(function)) {
            return 'S';
        } else if (UDAF.class.isAssignableFrom(function) || GenericUDAFResolver.class.isAssignableFrom(function)) {
            return 'A';
        }
        return GenericUDTF.class.isAssignableFrom(function) ? 'T' : '?';
    }

    static Use of(Class<?> function, ObjectInspector[] params, boolean windowed, boolean distinct)
            throws ReflectiveOperationException, HiveException {
        if (UDF.class.isAssignableFrom(function)) {
            return new ScalarUse(new GenericUDFBridge(function.getSimpleName(), false, function.getName()), params);
        }
        Constructor<?> constructor = function.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object instance = constructor.newInstance();
        if (instance instanceof GenericUDF) {
            return new ScalarUse((GenericUDF) instance, params);
        } else if (instance instanceof GenericUDTF) {
            return new TableUse((GenericUDTF) instance, params);
        } else if (instance instanceof UDAF) {
            instance = new GenericUDAFBridge((UDAF) instance);
        }
        return new AggregateUse((GenericUDAFResolver) instance, params, windowed, distinct);
    }

    final Object[] readArguments(ByteBuffer in) {
        Object[] arguments = new Object[readers.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = readers.get(i).apply(in);
        }
        return arguments;
    }

    /** The type of what call writes. */
    abstract ObjectInspector result();

    /** Reads one row, or for an aggregate one group, and writes one value. */
    abstract void call(ByteBuffer in, DataOutputStream out) throws HiveException, IOException;

    /** Closes the function, and returns the number of rows that it gave meanwhile. */
    abstract int end() throws HiveException, IOException;
}
