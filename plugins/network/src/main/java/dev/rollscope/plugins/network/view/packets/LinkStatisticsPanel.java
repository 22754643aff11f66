package dev.rollscope.plugins.network.view.packets;

import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.CumulativeFrameTotals;
import dev.rollscope.plugins.network.packets.OneWayChannelTraffic;
import dev.rollscope.plugins.network.view.model.CopyableTableColumns;
import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;

/** A table of each channel's loss, late packets, duplicates and rate, over the selected range or the whole match. */
final class LinkStatisticsPanel {
    private static final double SHORTEST_END = 44;

    private record Row(OneWayChannelTraffic channel, int home, FrameRange range) {
        String count(CumulativeFrameTotals totals) {
            return channel.logsFates() || totals.total() > 0
                    ? NumberFormatter.whole(totals.sum(range))
                    : NumberFormatter.UNKNOWN;
        }

        String rate() {
            return NumberFormatter.fixed(channel.bytesPerSecond(range).orElse(Double.NaN) / 1000, 2);
        }
    }

    private LinkStatisticsPanel() {}

    /** Each name is shortened separately, so that a long sender does not push the receiver out of sight. */
    private static CompactTableViewFactory.Cell<Row> linkCell() {
        Label from = BasicWidgetFactory.label("");
        Label to = BasicWidgetFactory.label("");
        Label channel = BasicWidgetFactory.label("");
        from.setGraphicTextGap(6);
        return new CompactTableViewFactory.Cell<>(
                BasicWidgetFactory.row(0, from, BasicWidgetFactory.rigid(BasicWidgetFactory.label(" → ")), to, channel),
                row -> {
                    from.setGraphic(BasicWidgetFactory.peerDot(row.home));
                    showEnd(from, row.channel.from().name(), 14);
                    showEnd(to, row.channel.to().name(), 0);
                    channel.setText(row.channel.suffix());
                });
    }

    private static void showEnd(Label label, String name, double beside) {
        label.setText(name);
        label.setMinWidth(beside + Math.min(SHORTEST_END, Math.ceil(TextFitter.width(name, UiFonts.TEXT)) + 1));
    }

    static PanelCard create(NetworkViewModel model) {
        TableView<Row> table =
                CompactTableViewFactory.table("link-table", (_, _) -> {}, row -> model.goToPeer(row.home));
        new CopyableTableColumns<>(table)
                .custom("link", 90, 180, row -> row.channel.title(), LinkStatisticsPanel::linkCell)
                .number(
                        "lost",
                        56,
                        row -> DisplayUnit.SHARE.text(
                                row.channel.loss(row.range).orElse(Double.NaN)))
                .number("late", 44, row -> row.count(row.channel.late()))
                .number("dup.", 52, row -> row.count(row.channel.duplicates()))
                .number("kB/s", 46, Row::rate);
        Hyperlink scope = BasicWidgetFactory.styled(new Hyperlink(), "scope");
        scope.setFocusTraversable(false);
        scope.setTooltip(new Tooltip("Back to the whole match"));
        scope.setOnAction(_ -> model.match.range().set(Optional.empty()));
        Label advice = BasicWidgetFactory.paragraph(
                "To see loss, log `seq` on the packets at both ends, or their `fate`.", "muted", "caption");
        BasicWidgetFactory.show(advice, false);
        Consumer<NetworkAnalysis> show = analysis -> {
            Optional<FrameRange> range = model.match.range().get();
            scope.setText(
                    range.map(chosen -> MessagePhrases.frames(chosen) + "  ×").orElse("whole match"));
            scope.setDisable(range.isEmpty());
            List<OneWayChannelTraffic> channels = analysis.traffic.channels();
            table.setPlaceholder(CompactTableViewFactory.placeholder(analysis.document.adviceFor(Feature.PACKETS)));
            BasicWidgetFactory.show(
                    advice, !channels.isEmpty() && channels.stream().noneMatch(OneWayChannelTraffic::knowsLoss));
            FrameRange frames = range.orElse(analysis.document.span());
            Stream<Row> rows = channels.stream().map(each -> new Row(each, analysis.traffic.shownUnder(each), frames));
            CompactTableViewFactory.update(table.getItems(), rows.toList());
        };
        model.onAnalysis(show);
        model.match.range().subscribe((_, _) -> model.analysis.get().ifPresent(show));
        return new PanelCard("links", "Links", new VBox(BasicWidgetFactory.growing(table), advice), scope);
    }
}
