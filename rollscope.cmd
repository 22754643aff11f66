@echo off
rem Runs Rollscope from a checkout, and builds it first if the sources changed. ./rollscope does the same for a shell.
setlocal
set "RS_HOME=%~dp0."
set "RS_LAUNCHER=%~dp0workbench\app\launcher"
set "RS_JDK=%JAVA_HOME%"
if defined ROLLSCOPE_JDK set "RS_JDK=%ROLLSCOPE_JDK%"
findstr /b /r /c:"JAVA_VERSION=.25" "%RS_JDK%\release" >nul 2>&1
if errorlevel 1 (
    echo rollscope: No JDK 25 was found. Install one, such as Temurin 25, and point JAVA_HOME at it. 1>&2
    exit /b 2
)

rem Only speed depends on this guess, since every command also runs in the window's JVM.
set "RS_FIRST=%~1"
if not defined RS_FIRST set "RS_FIRST=-"
set RS_MODE=commands
if "%RS_FIRST:~0,1%"=="-" set RS_MODE=window
if exist "%RS_FIRST%" set RS_MODE=window
for %%o in (-h --help --version) do if "%RS_FIRST%"=="%%o" set RS_MODE=commands

"%RS_JDK%\bin\java" -XX:TieredStopAtLevel=1 "%RS_LAUNCHER%\CheckoutBuilder.java" "%RS_HOME%" %RS_MODE% <nul 1>&2
if errorlevel 1 exit /b 2
for /f "usebackq" %%b in ("%RS_HOME%\target\builds\current") do set "RS_BUILD=%~dp0target\builds\%%b"

rem Two collectors are an error, so the user's replaces ours.
set RS_OPTIONS=-XX:+UseParallelGC
set | findstr /r /c:"^ROLLSCOPE_OPTS=.*+Use.*GC" /c:"^J[A-Z_]*_OPTIONS=.*+Use.*GC" >nul && set "RS_OPTIONS="
if %RS_MODE%==window set RS_OPTIONS="@%RS_LAUNCHER%\window.args" --module-path "%RS_BUILD%\fx"

rem Rollscope prints UTF-8. Without <nul, chcp would swallow a log that is piped in.
set "RS_PAGE="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul 2^>nul') do set "RS_PAGE=%%p"
if defined RS_PAGE chcp 65001 <nul >nul
"%RS_JDK%\bin\java" "@%RS_LAUNCHER%\jvm.args" "-XX:AOTCache=%RS_BUILD%\%RS_MODE%.aot" "-Drollscope.home=%RS_HOME%" --class-path "%RS_BUILD%\lib\rollscope.jar" %RS_OPTIONS% %ROLLSCOPE_OPTS% dev.rollscope.app.Main %*
set RS_CODE=%errorlevel%
if defined RS_PAGE chcp %RS_PAGE% <nul >nul
exit /b %RS_CODE%
