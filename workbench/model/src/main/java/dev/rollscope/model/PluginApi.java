package dev.rollscope.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a type that plugins may use, along with its nested types. Any other type may change in any release. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface PluginApi {
    /**
     * The API level of this release, which rises whenever the API gains something. A plugin jar states the level that
     * it needs as {@code Rollscope-Api-Level} in its manifest; without that line it needs level 1.
     */
    int LEVEL = 2;
}
