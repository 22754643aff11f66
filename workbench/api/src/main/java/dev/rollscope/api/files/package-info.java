/** From the paths that a user gives to plain log files: folders, zips and gzip. For the session's use only. */
@NullMarked
package dev.rollscope.api.files;

import org.jspecify.annotations.NullMarked;
