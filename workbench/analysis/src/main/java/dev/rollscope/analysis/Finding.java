package dev.rollscope.analysis;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Something worth knowing that is not the verdict, with where to look. */
@PluginApi
public record Finding(
        String id,
        String title,
        String detail,
        OptionalLong frame,
        @Nullable AttributePath path) {}
