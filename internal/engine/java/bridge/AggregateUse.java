package gulisql;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * A use of an aggregate. It takes the steps that Hive takes, a mapper's and then a reducer's, since many aggregates
 * were never tried in another way. Over a window, and with DISTINCT, Hive takes one step.
 */
final class AggregateUse extends Use {
    private final GenericUDAFEvaluator first;
    private final ObjectInspector firstResult;
    private final GenericUDAFEvaluator second;
    private final ObjectInspector result;

    AggregateUse(GenericUDAFResolver function, ObjectInspector[] params, boolean windowed, boolean distinct) throws HiveException {
        super(params);
        boolean oneStep = windowed || distinct;
        first = evaluator(function, params, windowed, distinct);
        firstResult = first.init(oneStep ? Mode.COMPLETE : Mode.PARTIAL1, params);
        second = oneStep ? null : evaluator(function, params, false, false);
        result = oneStep ? firstResult : second.init(Mode.FINAL, new ObjectInspector[] {
            ObjectInspectorUtils.getStandardObjectInspector(firstResult, ObjectInspectorCopyOption.WRITABLE),
        });
    }

    private static GenericUDAFEvaluator evaluator(GenericUDAFResolver function, ObjectInspector[] params, boolean windowed, boolean distinct)
            throws HiveException {
        if (function instanceof GenericUDAFResolver2) {
            return ((GenericUDAFResolver2) function).getEvaluator(new SimpleGenericUDAFParameterInfo(params, windowed, distinct, false));
        }
        return function.getEvaluator(Arrays.stream(params).map(TypeInfoUtils::getTypeInfoFromObjectInspector).toArray(TypeInfo[]::new));
    }

    @Override
    ObjectInspector result() {
        return result;
    }

    @Override
    void call(ByteBuffer in, DataOutputStream out) throws HiveException, IOException {
        AggregationBuffer buffer = first.getNewAggregationBuffer();
        for (int rows = in.get() == 0 ? 0 : in.getInt(); rows > 0; rows--) {
            in.get(); // a row is a struct, and never NULL
            first.aggregate(buffer, readArguments(in));
        }
        Object value = first.evaluate(buffer);
        if (second != null) {
            buffer = second.getNewAggregationBuffer();
            second.merge(buffer, ObjectInspectorUtils.copyToStandardObject(value, firstResult, ObjectInspectorCopyOption.WRITABLE));
            value = second.terminate(buffer);
        }
        Values.write(out, value, result);
    }

    @Override
    int end() {
        return 0;
    }
}
