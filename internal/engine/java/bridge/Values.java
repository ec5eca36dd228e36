package gulisql;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Reads and writes values in the form that the Go side's values.go describes. */
final class Values {
    private Values() {
    }

    /** Returns what reads a value as the writable object that the inspector expects. */
    static Function<ByteBuffer, Object> reader(ObjectInspector type) {
        Function<ByteBuffer, Object> present = presentReader(type);
        return in -> in.get() == 0 ? null : present.apply(in);
    }

    private static Function<ByteBuffer, Object> presentReader(ObjectInspector type) {
        if (type instanceof ListObjectInspector) {
            Function<ByteBuffer, Object> element = reader(((ListObjectInspector) type).getListElementObjectInspector());
            return in -> {
                List<Object> list = new ArrayList<>();
                for (int count = in.getInt(); count > 0; count--) {
                    list.add(element.apply(in));
                }
                return list;
            };
        } else if (type instanceof MapObjectInspector) {
            Function<ByteBuffer, Object> key = reader(((MapObjectInspector) type).getMapKeyObjectInspector());
            Function<ByteBuffer, Object> value = reader(((MapObjectInspector) type).getMapValueObjectInspector());
            return in -> {
                Map<Object, Object> map = new LinkedHashMap<>();
                for (int count = in.getInt(); count > 0; count--) {
                    map.put(key.apply(in), value.apply(in));
                }
                return map;
            };
        } else if (type instanceof StructObjectInspector) {
            List<Function<ByteBuffer, Object>> fields = new ArrayList<>();
            ((StructObjectInspector) type).getAllStructFieldRefs().forEach(field -> fields.add(reader(field.getFieldObjectInspector())));
            return in -> {
                List<Object> struct = new ArrayList<>();
                fields.forEach(field -> struct.add(field.apply(in)));
                return struct;
            };
        }
        return primitiveReader((PrimitiveObjectInspector) type);
    }

    private static Function<ByteBuffer, Object> primitiveReader(PrimitiveObjectInspector type) {
        switch (type.getPrimitiveCategory()) {
            case VOID:
                return in -> null;
            case BOOLEAN:
                return in -> new BooleanWritable(in.get() != 0);
            case BYTE:
                return in -> new ByteWritable((byte) in.getLong());
            case SHORT:
                return in -> new ShortWritable((short) in.getLong());
            case INT:
                return in -> new IntWritable((int) in.getLong());
            case LONG:
                return in -> new LongWritable(in.getLong());
            case FLOAT:
                return in -> new FloatWritable((float) in.getDouble());
            case DOUBLE:
                return in -> new DoubleWritable(in.getDouble());
            case STRING:
                return in -> new Text(readBytes(in));
            case BINARY:
                return in -> new BytesWritable(readBytes(in));
            default:
                ObjectInspectorConverters.Converter parser = ObjectInspectorConverters.getConverter(
                    PrimitiveObjectInspectorFactory.javaStringObjectInspector,
                    PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(type.getTypeInfo()));
                return in -> type.copyObject(parser.convert(readString(in)));
        }
    }

    private static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    static String readString(ByteBuffer in) {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }

    static void writeString(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static void write(DataOutputStream out, Object value, ObjectInspector type) throws IOException {
        if (value == null) {
            out.writeBoolean(false);
        } else if (type instanceof ListObjectInspector) {
            ListObjectInspector list = (ListObjectInspector) type;
            int length = list.getListLength(value);
            out.writeBoolean(true);
            out.writeInt(length);
            for (int i = 0; i < length; i++) {
                write(out, list.getListElement(value, i), list.getListElementObjectInspector());
            }
        } else if (type instanceof MapObjectInspector) {
            MapObjectInspector map = (MapObjectInspector) type;
            Map<?, ?> entries = map.getMap(value);
            out.writeBoolean(true);
            out.writeInt(entries.size());
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                write(out, entry.getKey(), map.getMapKeyObjectInspector());
                write(out, entry.getValue(), map.getMapValueObjectInspector());
            }
        } else if (type instanceof StructObjectInspector) {
            StructObjectInspector struct = (StructObjectInspector) type;
            out.writeBoolean(true);
            for (StructField field : struct.getAllStructFieldRefs()) {
                write(out, struct.getStructFieldData(value, field), field.getFieldObjectInspector());
            }
        } else {
            writePrimitive(out, value, (PrimitiveObjectInspector) type);
        }
    }

    private static void writePrimitive(DataOutputStream out, Object value, PrimitiveObjectInspector type) throws IOException {
        switch (type.getPrimitiveCategory()) {
            case VOID:
                out.writeBoolean(false);
                return;
            case STRING:
            case BINARY:
                BinaryComparable bytes = (BinaryComparable) type.getPrimitiveWritableObject(value);
                out.writeBoolean(true);
                out.writeInt(bytes.getLength());
                out.write(bytes.getBytes(), 0, bytes.getLength());
                return;
            default:
        }
        Object plain = type.getPrimitiveJavaObject(value); // null for a decimal that does not fit its type
        out.writeBoolean(plain != null);
        if (plain instanceof Boolean) {
            out.writeBoolean((Boolean) plain);
        } else if (plain instanceof Float || plain instanceof Double) {
            out.writeDouble(((Number) plain).doubleValue());
        } else if (plain instanceof Number) {
            out.writeLong(((Number) plain).longValue());
        } else if (plain != null) {
            writeString(out, plain.toString());
        }
    }
}
