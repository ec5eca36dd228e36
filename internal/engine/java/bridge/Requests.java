package gulisql;

import java.io.DataOutputStream;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Keeps the classes and the uses of the current statement. The Go side's protocol.go describes each request. */
final class Requests {
    private static final Map<String, ClassLoader> LOADERS = new HashMap<>();
    private static final List<Class<?>> CLASSES = new ArrayList<>();
    private static final List<Use> USES = new ArrayList<>();

    private Requests() {
    }

    static void answer(ByteBuffer in, DataOutputStream out) throws Exception {
        switch (in.get()) {
            case 'L':
                load(in, out);
                break;
            case 'B':
                bind(in, out);
                break;
            case 'C':
                Use use = enter(in);
                for (int rows = in.getInt(); rows > 0; rows--) {
                    use.call(in, out);
                }
                break;
            case 'E':
                out.writeInt(enter(in).end());
                break;
            default:
                CLASSES.clear();
                USES.clear();
        }
    }

    private static Use enter(ByteBuffer in) {
        Use use = USES.get(in.getInt());
        Thread.currentThread().setContextClassLoader(use.loader);
        return use;
    }

    private static void load(ByteBuffer in, DataOutputStream out) throws Exception {
        String name = Values.readString(in);
        URL[] jars = new URL[in.getInt()];
        StringBuilder versions = new StringBuilder();
        for (int i = 0; i < jars.length; i++) {
            File jar = new File(Values.readString(in));
            jars[i] = jar.toURI().toURL();
            versions.append(jar).append(jar.isFile() ? " " + jar.lastModified() + " " + jar.length() : "").append('\n');
        }
        ClassLoader loader = LOADERS.computeIfAbsent(versions.toString(), key -> new URLClassLoader(jars));
        Thread.currentThread().setContextClassLoader(loader);
        Class<?> function = Class.forName(name, true, loader);
        UDFType traits = function.getAnnotation(UDFType.class);
        out.writeInt(CLASSES.size());
        out.writeByte(Use.kindOf(function));
        out.writeBoolean(traits != null && (!traits.deterministic() || traits.stateful()));
        CLASSES.add(function);
    }

    private static void bind(ByteBuffer in, DataOutputStream out) throws Exception {
        Class<?> function = CLASSES.get(in.getInt());
        if (function.getClassLoader() instanceof URLClassLoader) {
            Thread.currentThread().setContextClassLoader(function.getClassLoader());
        }
        boolean windowed = in.get() != 0;
        boolean distinct = in.get() != 0;
        ObjectInspector[] params = new ObjectInspector[in.getInt()];
        for (int i = 0; i < params.length; i++) {
            params[i] = TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
                TypeInfoUtils.getTypeInfoFromTypeString(Values.readString(in)));
            if (in.get() != 0) {
                params[i] = ObjectInspectorUtils.getConstantObjectInspector(params[i], Values.reader(params[i]).apply(in));
            }
        }
        Use use = Use.of(function, params, windowed, distinct);
        out.writeInt(USES.size());
        Values.writeString(out, use.result().getTypeName());
        USES.add(use);
    }
}
