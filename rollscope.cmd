@echo off
rem Runs Rollscope on Windows, and builds it first if a source is newer than the last build. See docs/install.md.
setlocal
set "ROOT=%~dp0."
set "BUILD=%ROOT%\target\windows"
set "JARS=%ROOT%\workbench\app\target\launcher"
if defined ROLLSCOPE_JDK set "JAVA_HOME=%ROLLSCOPE_JDK%"

findstr /b /r /c:"JAVA_VERSION=.25" "%JAVA_HOME%\release" >nul 2>&1
if errorlevel 1 (
    echo rollscope: No JDK 25 was found. Install one, such as Temurin 25, and point JAVA_HOME at it. 1>&2
    exit /b 2
)

if not exist "%BUILD%\built" goto build
powershell -NoProfile -Command "$built = (Get-Item -LiteralPath ($env:BUILD + '\built')).LastWriteTime; Set-Location -LiteralPath $env:ROOT; if (Get-ChildItem pom.xml, workbench, adapters, plugins, icons -Recurse -File | Where-Object { $_.LastWriteTime -gt $built -and $_.FullName.Substring($PWD.Path.Length) -notlike '*\target\*' }) { exit 1 }"
if not errorlevel 1 goto run

:build
echo Building Rollscope... 1>&2
if exist "%BUILD%" rmdir /s /q "%BUILD%"
if exist "%JARS%" rmdir /s /q "%JARS%"
call mvn --batch-mode --quiet -f "%ROOT%\pom.xml" -Dquick -Dmaven.test.skip -Drollscope.output=target/launcher -Plauncher package 1>&2
if errorlevel 1 (
    echo rollscope: The build failed. It needs Maven 3.8 or later on the PATH. 1>&2
    exit /b 2
)
mkdir "%BUILD%\fx"
move "%JARS%\dependency" "%BUILD%\lib" >nul
copy /b "%JARS%\rollscope-app-*.jar" "%BUILD%\lib\" >nul
move "%BUILD%\lib\javafx-*-win.jar" "%BUILD%\fx" >nul
del "%BUILD%\lib\javafx-*.jar"
type nul >"%BUILD%\built"

:run
"%JAVA_HOME%\bin\java" --module-path "%BUILD%\fx" --add-modules javafx.controls --enable-native-access=javafx.graphics -XX:MaxRAMPercentage=50 "-Drollscope.home=%ROOT%" %ROLLSCOPE_OPTS% --class-path "%BUILD%\lib\*" dev.rollscope.app.Main %*
exit /b %errorlevel%
