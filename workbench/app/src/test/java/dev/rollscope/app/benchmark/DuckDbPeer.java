package dev.rollscope.app.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Finds the first differing frame of two logs with DuckDB, whose driver must be on the class path. It does nothing more. */
public final class DuckDbPeer {
    private static final String FINAL_PASSES = """
            (select frame, arg_max(hash, t) as hash,
                    arg_max(hash(regexp_replace(state::varchar, '"_camera":\\d+', '')), t) as state
             from read_ndjson(?, columns = {type: 'varchar', frame: 'bigint', t: 'double', hash: 'varchar', state: 'json'})
             where type is null group by frame)""";

    private DuckDbPeer() {}

    public static void main(String[] files) throws SQLException {
        String query = "select min(frame) from " + FINAL_PASSES + " a join " + FINAL_PASSES
                + " b using (frame) where a.hash <> b.hash or a.state <> b.state";
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement statement = database.prepareStatement(query)) {
            statement.setString(1, files[0]);
            statement.setString(2, files[1]);
            try (ResultSet first = statement.executeQuery()) {
                first.next();
                System.out.println(first.getLong(1));
            }
        }
    }
}
