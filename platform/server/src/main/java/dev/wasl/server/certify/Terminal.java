package dev.wasl.server.certify;

/** The person who runs the command. */
public interface Terminal {
    void say(String line);

    /** Whether they have asked, since the last call, to skip what is being waited for. */
    boolean wantsToSkip();
}
