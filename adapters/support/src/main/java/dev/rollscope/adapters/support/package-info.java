/** What adapters share to build recordings from dumps: frame numbers in file names, roles of fields, shared inputs. */
@NullMarked
package dev.rollscope.adapters.support;

import org.jspecify.annotations.NullMarked;
