package dev.wasl.core.operators;

import static dev.wasl.core.schema.Tables.SECOND_FACTORS;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.SecondFactorsRecord;
import dev.wasl.core.secrets.EncryptedColumn;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TypedText;
import dev.wasl.spi.Secret;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Operators' authenticator apps, and the recovery codes that stand in for a lost phone. Every code works once. */
public record SecondFactors(Database database, Environment environment) {
    public static final EncryptedColumn<SecondFactorsRecord> SECRET =
            new EncryptedColumn<>(SECOND_FACTORS.SECRET, row -> "second factor " + row.getOperator());

    private static final int RECOVERY_CODES = 8;
    private static final int RECOVERY_CODE_BYTES = 10;
    private static final SecureRandom RANDOM = new SecureRandom();

    public enum Proof {
        APP,
        RECOVERY_CODE
    }

    /** Empty if the operator has no second factor. */
    public Optional<Integer> recoveryCodesLeft(String operator) {
        return find(operator).map(row -> row.getRecoveryCodes().length);
    }

    public boolean isOn(String operator) {
        return find(operator).isPresent();
    }

    /** Those of the operators who have one. */
    public Set<String> onFor(Collection<String> operators) {
        return database.read(sql -> sql.selectFrom(SECOND_FACTORS)
                .where(SECOND_FACTORS.OPERATOR.in(operators))
                .fetchSet(SECOND_FACTORS.OPERATOR));
    }

    /** Returns the recovery codes, or nothing if the code does not show that the app has the secret. */
    public Optional<List<String>> turnOn(String operator, Totp app, String code) {
        OptionalLong step = app.stepOf(normalized(code), environment.now());
        if (step.isEmpty()) {
            return Optional.empty();
        }
        List<String> codes = Stream.generate(SecondFactors::newRecoveryCode)
                .limit(RECOVERY_CODES)
                .toList();
        SecondFactorsRecord row = new SecondFactorsRecord()
                .setOperator(operator)
                .setLastStep(step.getAsLong())
                .setRecoveryCodes(
                        codes.stream().map(each -> hash(operator, each)).toArray(String[]::new));
        SECRET.write(environment.encryption(), row, app.secret().reveal());
        if (database.write(sql -> sql.insertInto(SECOND_FACTORS)
                        .set(row)
                        .onConflictDoNothing()
                        .execute())
                == 0) {
            throw new Rejection(Rejection.Code.INVALID_STATE, "the second factor is already on");
        }
        return Optional.of(codes);
    }

    /** Uses the code up. A recovery code needs no {@code secrets_key}. */
    public Optional<Proof> redeem(String operator, String code) {
        String typed = normalized(code);
        return typed.matches("\\d{6}")
                ? Optional.of(Proof.APP).filter(proof -> redeemAppCode(operator, typed))
                : Optional.of(Proof.RECOVERY_CODE).filter(proof -> redeemRecoveryCode(operator, hash(operator, typed)));
    }

    private boolean redeemAppCode(String operator, String code) {
        OptionalLong step = find(operator)
                .map(row -> new Totp(new Secret(SECRET.read(environment.encryption(), row)))
                        .stepOf(code, environment.now()))
                .orElse(OptionalLong.empty());
        return step.isPresent()
                && database.write(sql -> sql.update(SECOND_FACTORS)
                                .set(SECOND_FACTORS.LAST_STEP, step.getAsLong())
                                .where(of(operator), SECOND_FACTORS.LAST_STEP.lt(step.getAsLong()))
                                .execute())
                        > 0;
    }

    private boolean redeemRecoveryCode(String operator, String hash) {
        return database.write(sql -> sql.update(SECOND_FACTORS)
                        .set(SECOND_FACTORS.RECOVERY_CODES, DSL.arrayRemove(SECOND_FACTORS.RECOVERY_CODES, hash))
                        .where(of(operator), DSL.val(hash).eq(DSL.any(SECOND_FACTORS.RECOVERY_CODES)))
                        .execute())
                > 0;
    }

    /** Returns whether it was on. */
    public boolean turnOff(String operator) {
        return database.write(sql -> remove(sql, operator));
    }

    static boolean remove(DSLContext sql, String operator) {
        return sql.deleteFrom(SECOND_FACTORS).where(of(operator)).execute() > 0;
    }

    private Optional<SecondFactorsRecord> find(String operator) {
        return database.read(sql -> sql.fetchOptional(SECOND_FACTORS, of(operator)));
    }

    private static Condition of(String operator) {
        return SECOND_FACTORS.OPERATOR.eq(operator);
    }

    private static String newRecoveryCode() {
        byte[] bytes = new byte[RECOVERY_CODE_BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes).replaceAll(".{5}(?!$)", "$0-");
    }

    private static String normalized(String code) {
        return TypedText.compact(code).replace("-", "").toLowerCase(Locale.ROOT);
    }

    private static String hash(String operator, String recoveryCode) {
        return Hashes.fingerprint(operator + " " + normalized(recoveryCode));
    }
}
