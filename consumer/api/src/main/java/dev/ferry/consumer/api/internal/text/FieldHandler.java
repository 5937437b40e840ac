package dev.ferry.consumer.api.internal.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.Reader;
import java.util.Iterator;

/** Takes each field from the CSV parser as it comes, so that no row and no string need be made. */
abstract class FieldHandler extends CsvCallbackHandler<FieldHandler> {
    /** The second half of a surrogate pair starts no field, so as the quote it stands for none. */
    private static final char NO_QUOTE = '\uDC00';

    /** Each step of the iterator parses one record. A blank line is one empty field. */
    final Iterator<FieldHandler> parse(Reader text, String delimiter, String quote, boolean spaced) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote.isEmpty() ? NO_QUOTE : quote.charAt(0))
                .trimWhitespacesAroundQuotes(spaced)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(4 * Chunks.MAX_ROW_BYTES)
                .build(this, text)
                .iterator();
    }

    @Override
    protected final void setEmpty() {
        addField(new char[0], 0, 0, false);
    }

    @Override
    protected final FieldHandler buildRecord() {
        return this;
    }

    @Override
    protected final RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected final int getFieldCount() {
        throw new UnsupportedOperationException("the parser is told to compare no widths");
    }

    @Override
    protected final void setComment(char[] text, int offset, int length) {
        throw new UnsupportedOperationException("the parser is told of no comments");
    }
}
