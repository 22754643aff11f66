/** Reads the logs of the Godot Rollback Netcode addon and its Delta Rollback fork. */
@NullMarked
package dev.rollscope.adapters.godot;

import org.jspecify.annotations.NullMarked;
