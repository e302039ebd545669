package dev.wasl.server.page;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Numbers and dates as they are written in Iran. The JDK has no Solar Hijri calendar. */
final class Persian {
    private static final List<String> MONTHS = List.of(
            "فروردین", "اردیبهشت", "خرداد", "تیر", "مرداد", "شهریور", "مهر", "آبان", "آذر", "دی", "بهمن", "اسفند");
    /** The first day of year 1, counted back by the 33-year cycle. */
    private static final LocalDate EPOCH = LocalDate.of(622, 3, 21);
    /** 33 years, of which 8 are leap years. */
    private static final int DAYS_IN_CYCLE = 33 * 365 + 8;

    private Persian() {}

    static String number(String western) {
        return StringUtils.replaceChars(western, "0123456789,.", "۰۱۲۳۴۵۶۷۸۹٬٫");
    }

    /** Six months of 31 days come first, and then months of 30, of which the last is a day short in a common year. */
    static String date(LocalDate date) {
        long days = ChronoUnit.DAYS.between(EPOCH, date);
        long year = 1 + (33 * days + 3) / DAYS_IN_CYCLE;
        int dayOfYear = (int) (days - 365 * (year - 1) - (8 * year + 21) / 33);
        int month = dayOfYear < 6 * 31 ? dayOfYear / 31 : (dayOfYear - 6) / 30;
        int day = 1 + dayOfYear - 30 * month - Math.min(month, 6);
        return day + " " + MONTHS.get(month) + " " + year;
    }
}
