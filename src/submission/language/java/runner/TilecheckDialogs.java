package tilecheck;

/** Takes the place of JOptionPane's dialogs, and of System.exit. The player says no to everything. */
public final class TilecheckDialogs {
    private static final int NO = 1;

    /** The game has ended itself, which ends the move too. */
    @SuppressWarnings("serial")
    static final class Ended extends Error {}

    private TilecheckDialogs() {}

    public static void showMessageDialog(Object... arguments) {}

    public static int showConfirmDialog(Object... arguments) {
        return NO;
    }

    public static int showOptionDialog(Object... arguments) {
        return NO;
    }

    public static void exit(int status) {
        throw new Ended();
    }
}
