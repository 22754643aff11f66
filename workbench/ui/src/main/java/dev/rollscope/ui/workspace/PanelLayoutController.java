package dev.rollscope.ui.workspace;

import static java.util.stream.Collectors.joining;

import dev.rollscope.ui.widget.PanelCard;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;

/** Collapses, maximises and resizes the panels of one perspective, and keeps their layout in the preferences. */
public final class PanelLayoutController {
    private static final String COLLAPSED = "collapsed";

    private final String view;
    private final Node root;
    private final Map<String, String> saved;
    private final Map<SplitPane, double[]> defaultPositions = new HashMap<>();

    /** What maximising took out of each split pane. */
    private final Map<SplitPane, List<Node>> hidden = new HashMap<>();

    public PanelLayoutController(String view, Node root, Map<String, String> saved) {
        this.view = view;
        this.root = root;
        this.saved = saved;
        root.addEventHandler(PanelCard.TOGGLE_COLLAPSED, event -> toggleCollapsed((PanelCard) event.getTarget()));
        root.addEventHandler(PanelCard.TOGGLE_MAXIMISED, event -> toggleMaximised((PanelCard) event.getTarget()));
        root.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (event.getTarget() instanceof Node node
                    && upFrom(node).limit(2).anyMatch(PanelLayoutController::isDivider)) {
                splitsAround(node).findFirst().ifPresent(this::remember);
            }
        });
        apply();
    }

    /** Lays the panels out as the map says. */
    public void apply() {
        hidden.forEach((split, items) -> split.getItems().setAll(items));
        hidden.clear();
        within(root, SplitPane.class).toList().forEach(split -> {
            for (Node item : split.getItems()) {
                if (item instanceof PanelCard card) {
                    card.showMaximised(false);
                    if (saved.containsKey(keyOf(card))) {
                        card.collapse(split.getOrientation());
                    } else {
                        card.expand();
                    }
                }
            }
            split.setDividerPositions(positions(split));
        });
    }

    private double[] positions(SplitPane split) {
        double[] first = defaultPositions.computeIfAbsent(split, SplitPane::getDividerPositions);
        String text = saved.getOrDefault(keyOf(split), "");
        return text.matches("[01]\\.\\d+( [01]\\.\\d+){0,20}")
                ? Stream.of(text.split(" ", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray()
                : first;
    }

    private void remember(SplitPane split) {
        Stream<String> positions = Arrays.stream(split.getDividerPositions())
                .mapToObj(position -> String.format(Locale.ROOT, "%.4f", position));
        saved.put(keyOf(split), positions.collect(joining(" ")));
    }

    /** The last expanded panel of a split pane cannot be collapsed, since that would leave a hole. */
    private void toggleCollapsed(PanelCard card) {
        boolean leavesOne = splitsAround(card)
                .limit(1)
                .flatMap(split -> split.getItems().stream())
                .anyMatch(item -> !item.equals(card) && !(item instanceof PanelCard other && other.isCollapsed()));
        if (saved.remove(keyOf(card)) == null && leavesOne) {
            saved.put(keyOf(card), COLLAPSED);
        }
        apply();
    }

    private void toggleMaximised(PanelCard card) {
        if (!hidden.isEmpty()) {
            apply();
            return;
        }
        List<Node> path = upFrom(card).toList();
        for (SplitPane split : splitsAround(card).toList()) {
            hidden.put(split, List.copyOf(split.getItems()));
            split.getItems().retainAll(path);
        }
        card.showMaximised(!hidden.isEmpty());
    }

    private String keyOf(PanelCard card) {
        return view + "." + card.getId();
    }

    private String keyOf(SplitPane split) {
        return within(split, PanelCard.class).map(PanelCard::getId).collect(joining("+", view + ".", ".dividers"));
    }

    private static boolean isDivider(Node node) {
        return node.getStyleClass().contains("split-pane-divider");
    }

    private static Stream<Node> upFrom(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent);
    }

    private static Stream<SplitPane> splitsAround(Node node) {
        return upFrom(node).filter(SplitPane.class::isInstance).map(SplitPane.class::cast);
    }

    /** A split pane has no children until it is shown, so its items are asked for. */
    private static <T> Stream<T> within(Node node, Class<T> type) {
        List<Node> children = switch (node) {
            case SplitPane split -> split.getItems();
            case PanelCard _ -> List.of();
            case Pane pane -> pane.getChildren();
            default -> List.of();
        };
        return Stream.concat(
                Stream.of(node).filter(type::isInstance).map(type::cast),
                children.stream().flatMap(child -> within(child, type)));
    }
}
