import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Timer;
import java.util.TimerTask;

/** Asks through Hive's JDBC driver what a database tool asks, and prints the answers. Its arguments are a URL and a password. */
public final class Tool {
    private static final String NUMBERS = "(select posexplode(split(space(19999), ' ')) as (i, x))";
    private static final String ENDLESS = "select sum(hash(a.i, b.i, c.i)) from " + NUMBERS + " a, " + NUMBERS + " b, " + NUMBERS + " c";

    private Tool() {
    }

    private static void show(String title, ResultSet rows, String columns) throws SQLException {
        System.out.println("== " + title);
        while (rows.next()) {
            StringBuilder line = new StringBuilder();
            for (String column : columns.split(" ")) {
                line.append(rows.getObject(column)).append('|');
            }
            System.out.println(line);
        }
        rows.close();
    }

    private static void browse(DatabaseMetaData meta) throws SQLException {
        System.out.println(meta.getDatabaseProductName() + " " + meta.getDatabaseMajorVersion() + " " + meta.getMaxColumnNameLength());
        show("catalogs", meta.getCatalogs(), "TABLE_CAT");
        show("schemas", meta.getSchemas(), "TABLE_SCHEM");
        show("kinds", meta.getTableTypes(), "TABLE_TYPE");
        show("tables", meta.getTables(null, "S%", "%", null), "TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS");
        show("views", meta.getTables(null, null, null, new String[] {"VIEW"}), "TABLE_NAME");
        show("columns", meta.getColumns(null, "shop", "a\\_b", "%"),
            "COLUMN_NAME DATA_TYPE TYPE_NAME COLUMN_SIZE DECIMAL_DIGITS NUM_PREC_RADIX NULLABLE REMARKS ORDINAL_POSITION");
        show("primary keys", meta.getPrimaryKeys(null, "shop", "a_b"), "COLUMN_NAME KEY_SEQ");
        show("foreign keys", meta.getCrossReference(null, "shop", "a_b", null, "shop", "axb"), "PKCOLUMN_NAME FKCOLUMN_NAME FK_NAME");
        show("functions", meta.getFunctions(null, null, "exp%"), "FUNCTION_NAME FUNCTION_TYPE");
        show("types", meta.getTypeInfo(), "TYPE_NAME DATA_TYPE PRECISION SEARCHABLE");
    }

    private static void query(Connection connection) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement("select price, code, at, tags from a_b where id = ?");
        prepared.setInt(1, 7);
        ResultSet rows = prepared.executeQuery();
        ResultSetMetaData columns = rows.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            String type = columns.getColumnTypeName(i) + " " + columns.getPrecision(i) + " " + columns.getScale(i);
            System.out.println(columns.getColumnName(i) + " " + type);
        }
        show("rows", rows, "price code at tags");
        show("describe", connection.createStatement().executeQuery("describe axb"), "col_name data_type");
        show("set", connection.createStatement().executeQuery("SET hive.exec.dynamic.partition"), "set");
        System.out.println(connection.getSchema() + " " + connection.isValid(5));
    }

    private static void interrupt(Connection connection) throws SQLException {
        Statement slow = connection.createStatement();
        slow.setQueryTimeout(1);
        try {
            slow.execute(ENDLESS);
        } catch (SQLTimeoutException e) {
            System.out.println("timed out");
        }
        Statement endless = connection.createStatement();
        new Timer(true).schedule(new TimerTask() {
            @Override
            public void run() {
                try {
                    endless.cancel();
                } catch (SQLException e) {
                    System.out.println(e);
                }
            }
        }, 2000);
        for (String sql : new String[] {ENDLESS, "select * from nope"}) {
            try {
                (sql.equals(ENDLESS) ? endless : slow).execute(sql);
            } catch (SQLException e) {
                System.out.println("failed " + e.getSQLState());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Class.forName("org.apache.hive.jdbc.HiveDriver");
        try (Connection connection = DriverManager.getConnection(args[0], "ann", args[1])) {
            connection.setSchema("shop");
            browse(connection.getMetaData());
            query(connection);
            interrupt(connection);
        }
    }
}
