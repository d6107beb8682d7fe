# `make` builds ../tester.jar. `make test` also needs cargo and a POSIX shell;
# `make test SUITES=OfficialTest` runs one suite.

JAVAC := javac --release 11 -encoding UTF-8 -Xlint:all -Werror
SUITES := $(basename $(notdir $(wildcard test/*Test.java)))

../tester.jar: AbstractWars.java $(wildcard tester/*.java)
	rm -rf build/tester
	$(JAVAC) -d build/tester $^
	jar --create --file $@ --main-class Tester -C build/tester .

test: ../tester.jar
	cargo build --quiet --no-default-features --bin wargame --target-dir ../target
	rm -rf build/test
	$(JAVAC) -cp $< -d build/test test/*.java
	java -cp $<:build/test -Dwargame.binary=../target/debug/wargame Tests $(SUITES)

clean:
	rm -rf build ../tester.jar

.PHONY: test clean
.DELETE_ON_ERROR:
