/** An adapter, a rule and a view, as a jar of your own would hold them. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
