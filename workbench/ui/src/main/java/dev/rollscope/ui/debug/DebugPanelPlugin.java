package dev.rollscope.ui.debug;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.PanelCard;

/** A panel of the Debug perspective. Found through {@link java.util.ServiceLoader}, and built anew for each match. */
@PluginApi
public interface DebugPanelPlugin {

    enum Row {
        /** Attributes has rank 10 and the timeline 20. */
        UPPER,
        /** The state diff has rank 10, the ring buffer 20, Prediction 30 and Findings 40. */
        LOWER
    }

    /** Where a panel goes.
     *
     * @param rank orders a row's panels from the left
     * @param width relative to the others in the row, where the built-in panels add up to 100
     */
    record Placement(Row row, int rank, double width) {

        public Placement {
            if (!(width > 0)) {
                throw new IllegalArgumentException("a panel's width must be above 0");
            }
        }
    }

    Placement placement();

    /** Asked again as the logs grow, until it is true. Once a panel is shown, it stays. */
    default boolean appliesTo(Match match) {
        return true;
    }

    /** The card's id is the panel's name in saved layouts, so keep it the same from release to release. */
    PanelCard create(View.Context context);
}
