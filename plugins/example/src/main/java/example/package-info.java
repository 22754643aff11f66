/** One example of each thing that a plugin can add, for a made-up game that saves itself every 600 frames. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
