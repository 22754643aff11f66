package dev.rollscope.adapters.rollscope;

import dev.rollscope.model.Header;
import dev.rollscope.model.Problem;
import dev.rollscope.model.layout.Layout;
import dev.rollscope.model.value.Alignment;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A header as far as it could be read.
 *
 * @param incomparable set when the header's rules for comparing states could not be read: comparing without them could
 *     show a desync that is none
 */
record LoggedHeader(
        Header header,
        Map<String, Alignment> lists,
        @Nullable Layout layout,
        @Nullable Problem incomparable) {}
