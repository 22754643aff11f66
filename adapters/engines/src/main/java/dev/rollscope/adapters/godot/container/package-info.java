/** Decompresses the block container in which Godot stores a binary log. */
@NullMarked
package dev.rollscope.adapters.godot.container;

import org.jspecify.annotations.NullMarked;
