package dev.rollscope.session.io;

/** A failure that the user can act on. The message is whole sentences, shown with no stack trace. */
public final class UserException extends Exception {
    public UserException(String message) {
        super(message);
    }
}
