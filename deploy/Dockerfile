# From the repository's root: docker build -f deploy/Dockerfile -t wasl .
FROM maven:3.9-eclipse-temurin-17 AS build
# The build runs PostgreSQL to generate code, and PostgreSQL refuses root.
RUN useradd --create-home builder && install -d -o builder /source
USER builder
ENV MAVEN_CONFIG=/home/builder/.m2
WORKDIR /source
COPY --chown=builder . .
RUN mvn -B -ntp -Dquick -DskipTests package && rm target/wasl/lib/embedded-postgres-binaries-darwin-*

FROM eclipse-temurin:17-jre
RUN useradd --system --uid 10001 wasl && install -d -o wasl -m 0700 /var/lib/wasl
COPY --from=build /source/target/wasl /opt/wasl
ENV PATH=/opt/wasl/bin:$PATH JAVA_OPTS=-XX:MaxRAMPercentage=50 WASL_CACHE_DIR=/var/lib/wasl/cache
USER wasl
WORKDIR /var/lib/wasl
EXPOSE 8080
ENTRYPOINT ["wasl"]
CMD ["serve", "--config", "/etc/wasl/wasl.yaml"]
