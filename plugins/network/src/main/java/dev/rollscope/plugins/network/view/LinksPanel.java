package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.Tally;
import dev.rollscope.plugins.network.packets.Channel;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.TextFit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;

/** The figures of each channel, over the selected range or else the whole match. */
final class LinksPanel {
    private static final double SHORTEST_END = 44;

    private record Row(Channel channel, int home, FrameRange range) {
        String count(Tally tally) {
            return channel.tellsFates() || tally.total() > 0 ? Words.number(tally.sum(range)) : Figures.UNKNOWN;
        }

        String rate() {
            return channel.bytesPerSecond(range).stream()
                    .mapToObj(rate -> String.format(Locale.ROOT, "%.2f", rate / 1000))
                    .findFirst()
                    .orElse(Figures.UNKNOWN);
        }
    }

    private LinksPanel() {}

    /** Each end is cut short by itself, so that a long sender does not push the receiver out of sight. */
    private static Grid.Cell<Row> linkCell() {
        Label from = Nodes.label("");
        Label to = Nodes.label("");
        Label channel = Nodes.label("");
        from.setGraphicTextGap(6);
        return new Grid.Cell<>(Nodes.row(0, from, Nodes.rigid(Nodes.label(" → ")), to, channel), row -> {
            from.setGraphic(Nodes.peerDot(row.home));
            showEnd(from, row.channel.from().name(), 14);
            showEnd(to, row.channel.to().name(), 0);
            channel.setText(row.channel.suffix());
        });
    }

    private static void showEnd(Label label, String name, double beside) {
        label.setText(name);
        label.setMinWidth(beside + Math.min(SHORTEST_END, Math.ceil(TextFit.width(name, Fonts.TEXT)) + 1));
    }

    static Card create(NetworkState state) {
        TableView<Row> table = Grid.table("link-table", (_, _) -> {}, row -> {
            state.match.focusPeer(row.home);
            state.reveal(row.home);
        });
        new Columns<>(table)
                .custom("link", 90, 180, row -> row.channel.title(), LinksPanel::linkCell)
                .number("lost", 46, row -> Figures.percent(row.channel.loss(row.range)))
                .number("late", 44, row -> row.count(row.channel.late()))
                .number("dup.", 52, row -> row.count(row.channel.duplicates()))
                .number("kB/s", 46, Row::rate);
        Hyperlink scope = Nodes.styled(new Hyperlink(), "scope");
        scope.setFocusTraversable(false);
        scope.setTooltip(new Tooltip("Back to the whole match"));
        scope.setOnAction(_ -> state.match.range().set(Optional.empty()));
        Label advice = Nodes.paragraph(
                "Loss is not logged. It takes `seq` on the packets at both ends, or their `fate`.", "muted", "caption");
        Nodes.show(advice, false);
        Consumer<Survey> show = survey -> {
            Optional<FrameRange> range = state.match.range().get();
            scope.setText(range.map(frames -> Words.frames(frames) + "  ×").orElse("whole match"));
            scope.setDisable(range.isEmpty());
            List<Channel> channels = survey.traffic.channels();
            table.setPlaceholder(Grid.placeholder(survey.document.adviceFor(Feature.PACKETS)));
            Nodes.show(advice, !channels.isEmpty() && channels.stream().noneMatch(Channel::tellsLoss));
            Grid.update(
                    table.getItems(),
                    channels.stream()
                            .map(channel -> new Row(
                                    channel, survey.traffic.homeOf(channel), range.orElse(survey.document.span())))
                            .toList());
        };
        state.onSurvey(show);
        state.match.range().subscribe((_, _) -> state.survey.get().ifPresent(show));
        return new Card("links", "Links", new VBox(Nodes.growing(table), advice), scope);
    }
}
