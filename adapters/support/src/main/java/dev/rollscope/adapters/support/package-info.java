/** What text adapters share: lines, and JSON as exact values. */
@NullMarked
package dev.rollscope.adapters.support;

import org.jspecify.annotations.NullMarked;
