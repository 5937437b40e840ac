package dev.ferry.consumer.api.internal.schema;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The union by name of the keys of many objects, or the columns of many files. Names that differ only in case are one,
 * unless some record has both. The longest records decide the order, so that the records' own order does not.
 */
public final class Members {
    private static final Comparator<Member> ORDER = Comparator.<Member>comparingInt(member -> -member.recordSize)
            .thenComparingInt(member -> member.position)
            .thenComparingLong(member -> -member.records)
            .thenComparing(member -> member.name);

    private final Map<String, List<Member>> byName = new HashMap<>();
    private final Map<String, Family> families = new HashMap<>();
    private final List<Member> current = new ArrayList<>();
    private long record = 1;

    public record Column(String name, Evidence evidence) {}

    /** The names that differ only in case. */
    private static final class Family {
        long lastRecord;
        boolean together;
    }

    private static final class Member {
        final String name;
        final Family family;
        final Evidence evidence = new Evidence();
        long lastRecord;
        long records;
        int recordSize;
        int position;

        Member(String name, Family family) {
            this.name = name;
            this.family = family;
        }

        void stoodAt(int place, int size, long times) {
            if (size > recordSize || (size == recordSize && place < position)) {
                recordSize = size;
                position = place;
            }
            records += times;
        }

        void add(Member other) {
            stoodAt(other.position, other.recordSize, other.records);
            evidence.add(other.evidence);
        }
    }

    /** Notes the next name of the current record, and gives the place for its value. */
    public Evidence next(String name) {
        Member member = member(name, 0);
        for (int occurrence = 1; member.lastRecord == record; occurrence++) {
            member = member(name, occurrence);
        }
        member.family.together |= member.family.lastRecord == record;
        member.family.lastRecord = record;
        member.lastRecord = record;
        current.add(member);
        return member.evidence;
    }

    public void endRecord() {
        for (int i = 0; i < current.size(); i++) {
            current.get(i).stoodAt(i, current.size(), 1);
        }
        current.clear();
        record++;
    }

    private Member member(String name, int occurrence) {
        List<Member> namesakes = byName.computeIfAbsent(name, unused -> new ArrayList<>(1));
        if (occurrence == namesakes.size()) {
            namesakes.add(
                    new Member(name, families.computeIfAbsent(name.toLowerCase(Locale.ROOT), unused -> new Family())));
        }
        return namesakes.get(occurrence);
    }

    public int size() {
        return byName.size();
    }

    /** Takes in the other's records, and leaves it as it is. */
    public void add(Members other) {
        other.byName.forEach((name, namesakes) -> {
            for (int i = 0; i < namesakes.size(); i++) {
                Member own = member(name, i);
                own.add(namesakes.get(i));
                own.family.together |= namesakes.get(i).family.together;
            }
        });
    }

    public List<Column> columns() {
        IdentityHashMap<Object, Member> united = new IdentityHashMap<>();
        byName.values().stream()
                .flatMap(List::stream)
                .sorted(ORDER)
                .forEach(member -> united.computeIfAbsent(
                                member.family.together ? member : member.family,
                                unused -> new Member(member.name, member.family))
                        .add(member));
        return united.values().stream()
                .sorted(ORDER)
                .map(member -> new Column(member.name, member.evidence))
                .toList();
    }
}
