/** Decodes, digests and hashes Godot's binary Variant values. */
@NullMarked
package dev.rollscope.adapters.godot.variant;

import org.jspecify.annotations.NullMarked;
