package dev.rollscope.match.story;

import dev.rollscope.match.world.Who;
import java.util.List;

/** Something at one frame that can be picked and explained. */
public sealed interface Incident permits Moment, Correction {
    long frame();

    /** The viewer's pass that showed it. */
    int seenPass();

    List<Who> parties();
}
