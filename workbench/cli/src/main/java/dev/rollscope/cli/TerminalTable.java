package dev.rollscope.cli;

import dev.rollscope.api.Terminal;
import dev.rollscope.model.PluginApi;
import java.util.ArrayList;
import java.util.List;

/** Aligned columns under a heading. A long table can be printed in parts, and its columns then only ever widen. */
@PluginApi
public final class TerminalTable {
    private final int[] widths;
    private final List<List<String>> pending = new ArrayList<>();
    private boolean headed;

    public TerminalTable(List<String> heading) {
        widths = new int[heading.size()];
        add(heading);
    }

    public void add(List<String> row) {
        List<String> cells = row.stream().map(Terminal::printable).toList();
        for (int column = 0; column < cells.size(); column++) {
            widths[column] = Math.max(widths[column], width(cells.get(column)));
        }
        pending.add(cells);
    }

    public void print(Terminal terminal) {
        for (List<String> row : pending) {
            if (headed) {
                terminal.line(aligned(row));
            } else {
                terminal.line(Terminal.Tone.HEADING, aligned(row));
                headed = true;
            }
        }
        pending.clear();
    }

    private String aligned(List<String> row) {
        StringBuilder line = new StringBuilder("  ");
        for (int column = 0; column < row.size(); column++) {
            line.append(row.get(column)).repeat(' ', widths[column] - width(row.get(column)) + 3);
        }
        return line.toString().stripTrailing();
    }

    /** Terminals give two cells to kana, Han, Hangul and whatever lies beyond 16 bits, such as emoji. */
    private static int width(String text) {
        int width = text.length();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            width += (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) ? 1 : 0;
        }
        return width;
    }
}
