package tilecheck;

import java.awt.Component;
import java.awt.Image;
import java.awt.event.WindowListener;
import javax.swing.JInternalFrame;

/** Takes the place of JFrame, which cannot be made without a display. */
@SuppressWarnings("serial")
public class TilecheckFrame extends JInternalFrame {
    public static final int MAXIMIZED_BOTH = 6;

    public TilecheckFrame() {}

    public TilecheckFrame(String title) {}

    @Override
    public void pack() {}

    @Override
    public void show() {}

    public void setLocationRelativeTo(Component other) {}

    public void setLocationByPlatform(boolean value) {}

    public void setIconImage(Image image) {}

    public void setUndecorated(boolean value) {}

    public void setExtendedState(int state) {}

    public void addWindowListener(WindowListener listener) {}
}
