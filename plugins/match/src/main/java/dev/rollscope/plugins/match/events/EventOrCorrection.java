package dev.rollscope.plugins.match.events;

import dev.rollscope.plugins.match.entities.EntityIdentity;
import java.util.List;

/** What the user can select and have explained. */
public sealed interface EventOrCorrection permits TrackedGameEvent, PositionCorrection {
    long frame();

    /** The viewer's pass that showed it. */
    int seenPass();

    List<EntityIdentity> participants();
}
