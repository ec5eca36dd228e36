package gulisql;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;

/** A use of a GenericUDTF. Its value for a row is the array of the rows that it forwards. */
final class TableUse extends Use {
    private final GenericUDTF function;
    private final ObjectInspector row;
    private final ByteArrayOutputStream forwarded = new ByteArrayOutputStream();
    private final DataOutputStream rows = new DataOutputStream(forwarded);
    private int count;

    TableUse(GenericUDTF function, ObjectInspector[] params) throws HiveException {
        super(params);
        this.function = function;
        List<String> names = new ArrayList<>();
        while (names.size() < params.length) {
            names.add("_col" + names.size());
        }
        row = function.initialize(ObjectInspectorFactory.getStandardStructObjectInspector(names, Arrays.asList(params)));
        function.setCollector(this::collect);
    }

    /** Writes the row at once, as the function may fill the same object again. */
    private void collect(Object values) throws HiveException {
        try {
            Values.write(rows, values, row);
            count++;
        } catch (IOException e) {
            throw new HiveException(e);
        }
    }

    @Override
    ObjectInspector result() {
        return ObjectInspectorFactory.getStandardListObjectInspector(row);
    }

    @Override
    void call(ByteBuffer in, DataOutputStream out) throws HiveException, IOException {
        function.process(readArguments(in));
        out.writeBoolean(true);
        out.writeInt(count);
        forwarded.writeTo(out);
        forwarded.reset();
        count = 0;
    }

    @Override
    int end() throws HiveException {
        function.close();
        return count;
    }
}
