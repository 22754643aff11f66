package dev.rollscope.model.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColumnsTest {
    private static final int ROWS = 300_000;
    private static final long BLANK = -1;

    @Test
    void aReaderSeesEveryPublishedRowWhileTheWriterGoesOn() {
        AtomicReference<Published> published = new AtomicReference<>();
        AppendOnlyLongColumn.Appender longs = new AppendOnlyLongColumn.Appender(BLANK);
        AppendOnlyObjectColumn.Appender<Long> refs = new AppendOnlyObjectColumn.Appender<>();
        published.set(new Published(longs.snapshot(), refs.snapshot()));
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int row = 0; row < ROWS; row++) {
                longs.add(valueOf(row));
                refs.add(valueOf(row) == BLANK ? null : Long.valueOf(row));
                published.set(new Published(longs.snapshot(), refs.snapshot()));
            }
        });
        while (!writer.isDone()) {
            Published seen = published.get();
            assertThat(seen.wrongRowsFrom(Math.max(0, seen.longs.size() - 3_000)))
                    .isEmpty();
        }
        writer.join();
        assertThat(published.get().longs.size()).isEqualTo(ROWS);
        assertThat(published.get().wrongRowsFrom(0)).isEmpty();
    }

    @Test
    void aSnapshotDoesNotGrow() {
        AppendOnlyLongColumn.Appender column = new AppendOnlyLongColumn.Appender(0);
        AppendOnlyLongColumn empty = column.snapshot();
        column.add(1);
        assertThatThrownBy(() -> empty.get(0)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static long valueOf(int row) {
        return row < 20 || row % 3 == 0 || row / 5_000 % 2 == 1 ? BLANK : row;
    }

    private record Published(AppendOnlyLongColumn longs, AppendOnlyObjectColumn<Long> refs) {
        IntStream wrongRowsFrom(int first) {
            return IntStream.range(first, longs.size())
                    .filter(row -> longs.get(row) != valueOf(row)
                            || Objects.requireNonNullElse(refs.find(row), BLANK) != valueOf(row));
        }
    }
}
