/** Turns the entries of a Godot log into one recording for each match. */
@NullMarked
package dev.rollscope.adapters.godot.recording;

import org.jspecify.annotations.NullMarked;
