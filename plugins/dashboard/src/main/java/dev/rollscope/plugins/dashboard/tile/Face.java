package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.plugins.dashboard.model.Selection;
import javafx.scene.Node;

/** What a tile shows between its title and its standing, when it has a value. */
interface Face {
    Node node();

    /** {@code card} is of the peer that fares worst. */
    void show(Selection selection, Scorecard card, Budget budget);
}
