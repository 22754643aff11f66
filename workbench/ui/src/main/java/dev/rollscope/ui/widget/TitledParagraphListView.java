package dev.rollscope.ui.widget;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A scrolling list of titled paragraphs, such as findings. An entry or a line can be a link. */
@PluginApi
public final class TitledParagraphListView extends StackPane {
    public enum Style {
        MUTED,
        EVIDENCE,
        ADVICE
    }

    public record Line(String text, Style voice, Optional<Runnable> onClick) {
        public static Line of(String text) {
            return new Line(text, Style.MUTED, Optional.empty());
        }
    }

    /**
     * {@code tag} is a word beside the title, or empty. {@code peer} puts a dot of that peer's colour before the title.
     */
    public record Entry(String title, String tag, OptionalInt peer, List<Line> lines, Optional<Runnable> onClick) {
        public static Entry of(String title, List<String> lines) {
            return new Entry(
                    title, "", OptionalInt.empty(), lines.stream().map(Line::of).toList(), Optional.empty());
        }

        public Entry linkedTo(OptionalInt ofPeer, Runnable target) {
            return new Entry(title, tag, ofPeer, lines, Optional.of(target));
        }

        private Stream<Line> nonEmptyLines() {
            return lines.stream().filter(line -> !line.text.isEmpty());
        }

        private String toText() {
            return Stream.concat(
                            Stream.of(tag.isEmpty() ? title : title + " (" + tag + ")"),
                            nonEmptyLines().map(line -> (line.voice == Style.EVIDENCE ? "- " : "") + line.text))
                    .collect(Collectors.joining("\n"));
        }
    }

    private final VBox column = new VBox();
    private final Label none = CompactTableViewFactory.placeholder("");
    private List<Entry> shown = List.of();

    public TitledParagraphListView(String id) {
        setId(id);
        getChildren().addAll(BasicWidgetFactory.scroller(column), none);
        Runnable copy = () ->
                ScreenContentExporter.copy(shown.stream().map(Entry::toText).collect(Collectors.joining("\n\n")));
        BasicWidgetFactory.onMenu(this, () -> List.of(BasicWidgetFactory.item("Copy all", copy)));
    }

    public void show(List<Entry> entries, String whenNone) {
        shown = entries;
        column.getChildren()
                .setAll(entries.stream().map(TitledParagraphListView::node).toList());
        none.setText(whenNone);
        none.setVisible(entries.isEmpty());
    }

    private static Node node(Entry entry) {
        Label title = BasicWidgetFactory.paragraph(entry.title, "strong");
        title.setGraphicTextGap(6);
        entry.peer.ifPresent(peer -> title.setGraphic(BasicWidgetFactory.peerDot(peer)));
        HBox heading = new HBox(6, BasicWidgetFactory.growing(title), BasicWidgetFactory.spacer());
        if (!entry.tag.isEmpty()) {
            heading.getChildren().add(BasicWidgetFactory.rigid(BasicWidgetFactory.label(entry.tag, "tag", entry.tag)));
        }
        VBox box = BasicWidgetFactory.styled(new VBox(4, heading), "finding");
        entry.nonEmptyLines().forEach(line -> {
            String style = line.voice.name().toLowerCase(Locale.ROOT);
            box.getChildren().add(linked(BasicWidgetFactory.paragraph(line.text, style), line.onClick));
        });
        return linked(box, entry.onClick);
    }

    private static Node linked(Node node, Optional<Runnable> go) {
        go.ifPresent(target -> {
            node.getStyleClass().add("link");
            BasicWidgetFactory.onClick(node, event -> {
                target.run();
                event.consume();
            });
        });
        return node;
    }
}
