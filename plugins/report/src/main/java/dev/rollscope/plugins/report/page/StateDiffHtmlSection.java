package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlBlocks.boundedText;
import static dev.rollscope.plugins.report.html.HtmlElement.element;

import dev.rollscope.analysis.statediff.StateDiff;
import dev.rollscope.analysis.statediff.StateDiffRow;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The first frame that differs: hashes and attributes, with a column for each side. */
record StateDiffHtmlSection(StateDiff diff, ReportPeerColors peerColors) {
    private static final int SHOWN_DIFFERENCES = 40;
    /** Far enough into a long value to find where it differs. */
    private static final int CHARACTERS_SEARCHED = 100_000;

    private static final int SHOWN_BEFORE_MARK = 40;
    private static final int SHOWN_OF_MARK = 120;

    HtmlElement build() {
        List<HtmlElement> rows = new ArrayList<>();
        Stream.of(diff.hashRow()).filter(StateDiffRow::hasValues).forEach(hash -> rows.add(rowWithNote(hash)));
        addDifferences(diff, rows);
        diff.laterStates().ifPresent(later -> {
            rows.add(subheading("Nearest states, at frame " + later.frame()));
            addDifferences(later, rows);
        });
        Stream<HtmlElement> sides =
                diff.sides().stream().map(side -> peerColors.label("th", side.peer(), diff.title(side)));
        var headings = Stream.of(HtmlBlocks.heading("Attribute"), sides, HtmlBlocks.heading(""));
        HtmlElement table = HtmlBlocks.table(headings.flatMap(cells -> cells), rows.stream());
        int count = diff.differences().size();
        String note = count == 0 ? "" : MessagePhrases.count(count, "attribute");
        return HtmlBlocks.section("What differs at frame " + diff.frame(), note, Stream.of(table))
                .add(HtmlBlocks.omittedNote(SHOWN_DIFFERENCES, diff.differences(), "rollscope diff --json lists them"));
    }

    private static void addDifferences(StateDiff frame, List<HtmlElement> rows) {
        frame.differences().stream().limit(SHOWN_DIFFERENCES).forEach(each -> rows.add(rowWithNote(frame.row(each))));
    }

    private HtmlElement subheading(String title) {
        return element(
                "tr", element("th.part", title).set("colspan", diff.sides().size() + 2));
    }

    private static HtmlElement rowWithNote(StateDiffRow row) {
        return row(row).add(element("td.note", row.note()));
    }

    static HtmlElement row(StateDiffRow row) {
        return element(row.differs() ? "tr.differs" : "tr", boundedText("td.code", row.label()))
                .add(row.texts(CHARACTERS_SEARCHED).stream().map(StateDiffHtmlSection::cell));
    }

    private static HtmlElement cell(StateDiffRow.CellText cell) {
        String text = cell.text();
        if (!cell.isValue()) {
            return element("td.muted", text);
        }
        int start = text.length() <= SHOWN_OF_MARK ? 0 : Math.max(0, cell.shared() - SHOWN_BEFORE_MARK);
        HtmlElement element = element("td.code", (start > 0 ? "…" : "") + text.substring(start, cell.shared()));
        String rest = HtmlBlocks.cut(text.substring(cell.shared()), SHOWN_OF_MARK);
        return cell.marked() ? element.add(element("mark", rest)) : element.text(rest);
    }
}
