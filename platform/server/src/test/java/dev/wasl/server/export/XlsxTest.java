package dev.wasl.server.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.Test;

class XlsxTest {
    @Test
    void textStaysTextAndRowsGoOnToAnotherSheet() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Xlsx written = new Xlsx(out, new String[] {"text", "amount", "day"}, 1_001);
        for (int i = 0; i < 1_200; i++) {
            written.row(new Object[] {"=1+1 <&> منى\u0001", BigDecimal.valueOf(-i, 3), LocalDate.of(2027, 1, 31)});
        }
        written.finish();

        try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(out.toByteArray()))) {
            assertThat(workbook.getSheet(0).orElseThrow().read()).hasSize(1_001);
            List<Row> rest = workbook.getSheet(1).orElseThrow().read();
            assertThat(rest).hasSize(201);
            assertThat(rest.get(0).getCellText(0)).isEqualTo("text");
            Row last = rest.get(200);
            assertThat(last.getCell(0).getType()).isEqualTo(CellType.STRING);
            assertThat(last.getCellText(0)).isEqualTo("=1+1 <&> منى");
            assertThat(last.getCell(1).asNumber()).isEqualByComparingTo("-1.199");
            assertThat(last.getCell(2).asDate()).isEqualTo("2027-01-31T00:00");
        }
    }
}
