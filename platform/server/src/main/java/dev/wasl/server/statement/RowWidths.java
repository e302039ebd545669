package dev.wasl.server.statement;

import dev.wasl.spi.InvalidField;
import java.io.InputStream;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The workbook reader makes room for a row up to its last cell, so one cell at ZZZZZZ1 would fill the heap. */
final class RowWidths {
    private static final int MOST_CELLS = 16_384;
    private static final Pattern ADDRESS = Pattern.compile("\\$?[A-Za-z]{1,3}\\$?\\d+");

    private RowWidths() {}

    /** For every part of the workbook, since a sheet may have any name. */
    static void check(InputStream part) {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(part);
            boolean inRows = false;
            for (int cells = 0; xml.hasNext(); ) {
                int event = xml.next();
                if (event == XMLStreamConstants.END_ELEMENT
                        && xml.getLocalName().equals("row")) {
                    cells = 0;
                } else if (event == XMLStreamConstants.START_ELEMENT) {
                    inRows |= xml.getLocalName().equals("row");
                    if (inRows && xml.getLocalName().equals("c") && (++cells > MOST_CELLS || !isPlaced(xml))) {
                        throw new InvalidField("file", "has a cell outside the columns that a spreadsheet can have");
                    }
                }
            }
        } catch (XMLStreamException expected) {
            // A picture, or a broken sheet, which the reader gets no further into.
        }
    }

    private static boolean isPlaced(XMLStreamReader cell) {
        String address = cell.getAttributeValue(null, "r");
        return address == null || ADDRESS.matcher(address).matches();
    }
}
