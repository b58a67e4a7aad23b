// A tilecheck adapter: BINDING

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;

class TilecheckAdapter {
    static final Map<String, Object> TILECHECK = Map.of(DECLARATIONS);

    static Object move(int[][] board, String direction) throws Exception {
        BODY
    }

    static Field field(String name) throws Exception {
        Field field = CLASS.class.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    static Method method(String name, Class<?>... types) throws Exception {
        Method method = CLASS.class.getDeclaredMethod(name, types);
        method.setAccessible(true);
        return method;
    }
}
