package dev.ferry.consumer.s3;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** The keys that start with a prefix, seen as folders. An empty object that has a folder's name only marks it. */
record Listing(String prefix, NavigableMap<String, Entry> objects) {
    Entry at(String key) {
        Entry object = objects.getOrDefault(key, Entry.MISSING);
        String below = objects.ceilingKey(key + "/");
        return object.size() == 0 && below != null && below.startsWith(key + "/") ? Entry.FOLDER : object;
    }

    /** The names in the folder that has this prefix. An object and a folder may have the same one. */
    List<Map.Entry<String, Entry>> children(String folder) {
        List<Map.Entry<String, Entry>> children = new ArrayList<>();
        String key = objects.higherKey(folder);
        while (key != null && key.startsWith(folder)) {
            int slash = key.indexOf('/', folder.length());
            if (slash >= 0) {
                children.add(Map.entry(key.substring(folder.length(), slash), Entry.FOLDER));
                key = objects.ceilingKey(key.substring(0, slash) + (char) ('/' + 1));
            } else {
                if (at(key).isRegularFile()) {
                    children.add(Map.entry(key.substring(folder.length()), at(key)));
                }
                key = objects.higherKey(key);
            }
        }
        return children;
    }
}
