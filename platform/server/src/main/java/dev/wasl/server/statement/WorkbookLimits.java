package dev.wasl.server.statement;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.spi.InvalidField;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Streams through a workbook before its reader does. That reader has no limits: it holds a whole row, makes room up to
 * the row's last cell, and keeps every shared text and formula, so a file of a few kilobytes could fill the heap.
 */
final class WorkbookLimits {
    private static final long MAX_UNPACKED = 1L << 30;
    private static final int MAX_PIECE = 1 << 20;
    private static final int MAX_PARTS = 1000;
    private static final int MAX_SHEETS = 100;
    private static final int MAX_CELLS = 16_384;
    private static final int DEEPEST = 100;
    private static final int MAX_NUMBER = 100;
    private static final Pattern ADDRESS = Pattern.compile("\\$?[A-Za-z]{1,3}\\$?\\d+");

    /** Roughly what the reader's objects take beyond their XML, in bytes. */
    private static final int TEXT_OVERHEAD = 32;

    private static final int ENTRY_OVERHEAD = 256;

    private final long mostHeld;
    private long unpacked;
    private long held;
    private int sheets;
    private int texts;
    private int lastTextUsed = -1;

    private WorkbookLimits(long mostHeld) {
        this.mostHeld = mostHeld;
    }

    /** @throws InvalidField if it is past a limit, such as the bytes that its reader may keep until the end */
    static void check(Path file, long mostHeld) throws IOException {
        // The JDK counts the parts without making an object of each.
        try (var zip = new java.util.zip.ZipFile(file.toFile())) {
            require(zip.size() <= MAX_PARTS, "has more than " + MAX_PARTS + " parts");
        }
        WorkbookLimits book = new WorkbookLimits(mostHeld);
        // The reader's own library, so that both see the same parts. A sheet may have any name, so all are read.
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                try (Part part = book.new Part(zip.getInputStream(entry))) {
                    part.check();
                }
            }
        }
        // The reader would make up empty texts until it had that many.
        require(book.lastTextUsed < book.texts, "has a cell that points to a shared text which is not there");
    }

    private void hold(long bytes) {
        held += bytes;
        if (held > mostHeld) {
            throw refusal("needs more than " + (mostHeld >> 20) + " MiB of memory for its shared texts and formulas");
        }
    }

    private static void require(boolean met, String problem) {
        if (!met) {
            throw refusal(problem);
        }
    }

    private static InvalidField refusal(String problem) {
        return FileProblem.of("workbook").refusal(problem + "; save it as CSV");
    }

    /** Counts bytes as the parser takes them, so that nothing too large is ever whole in memory. */
    private final class Part extends ProxyInputStream {
        private long size;
        private int depth;
        private boolean parsing = true;
        private boolean hasRows;
        private boolean isHeld;

        /** A piece is a row, a shared text, or any one tag or text outside them. */
        private long pieceSize;

        private int pieceDepth;
        private int cells;
        private String cellType = "";
        private int longestFormula;

        Part(InputStream content) {
            super(content);
        }

        @Override
        protected void afterRead(int count) {
            int bytes = Math.max(count, 0);
            size += bytes;
            unpacked += bytes;
            require(unpacked <= MAX_UNPACKED, "unpacks to more than 1 GiB");
            growPiece(parsing ? bytes : 0);
        }

        void check() throws IOException {
            XMLInputFactory factory = XMLInputFactory.newFactory();
            factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
            try {
                walk(factory.createXMLStreamReader(this));
            } catch (XMLStreamException e) {
                // Otherwise it is a picture or the like, which the reader gets no further into.
                if (hasRows) {
                    throw new IOException(e.getMessage(), e);
                }
                parsing = false;
                IOUtils.consume(this);
            }
            hold(isHeld ? size : 0);
        }

        private void walk(XMLStreamReader xml) throws XMLStreamException {
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                    require(++depth <= DEEPEST, "is nested more than " + DEEPEST + " levels deep");
                    enter(xml);
                }
                // Reading a value has moved on to its end.
                if (xml.isEndElement() && depth-- == pieceDepth) {
                    pieceDepth = 0;
                }
                if (pieceDepth == 0) {
                    pieceSize = 0;
                    cells = 0;
                }
            }
        }

        private void enter(XMLStreamReader xml) throws XMLStreamException {
            String name = xml.getLocalName();
            if (pieceDepth == 0 && (name.equals("row") || name.equals("si"))) {
                pieceDepth = depth;
            }
            switch (name) {
                case "row" -> hasRows = true;
                case "si" -> {
                    texts++;
                    keep(TEXT_OVERHEAD);
                }
                case "sheet" -> {
                    require(++sheets <= MAX_SHEETS, "has more than " + MAX_SHEETS + " sheets");
                    keep(ENTRY_OVERHEAD);
                }
                case "Relationship" -> keep(ENTRY_OVERHEAD);
                default -> {
                    if (hasRows && pieceDepth > 0) {
                        enterWithinRow(name, xml);
                    }
                }
            }
        }

        private void enterWithinRow(String name, XMLStreamReader xml) throws XMLStreamException {
            if (name.equals("c")) {
                String address = xml.getAttributeValue(null, "r");
                require(
                        ++cells <= MAX_CELLS
                                && depth == pieceDepth + 1
                                && (address == null || ADDRESS.matcher(address).matches()),
                        "has a cell outside the columns that a spreadsheet can have");
                cellType = requireNonNullElse(xml.getAttributeValue(null, "t"), "n");
            } else if (name.equals("v") && (cellType.equals("n") || cellType.equals("s"))) {
                String number = xml.getElementText();
                require(number.length() <= MAX_NUMBER, "has a number of over " + MAX_NUMBER + " digits");
                if (cellType.equals("s")) {
                    lastTextUsed = Math.max(lastTextUsed, NumberUtils.toInt(number, -1));
                }
            } else if (name.equals("f") && xml.getAttributeValue(null, "ref") != null) {
                int length = xml.getElementText().length();
                longestFormula = Math.max(longestFormula, length);
                hold(ENTRY_OVERHEAD + 2L * length);
            } else if (name.equals("f")) {
                // It may stand for a copy of a shared one.
                growPiece(longestFormula);
            }
        }

        private void keep(int overhead) {
            isHeld = true;
            hold(overhead);
        }

        private void growPiece(int bytes) {
            pieceSize += bytes;
            require(pieceSize <= MAX_PIECE, "has a cell, row or shared text of more than 1 MiB");
        }
    }
}
