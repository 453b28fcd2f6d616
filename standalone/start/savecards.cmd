@echo off
"%~dp0_internal\python.exe" -I -B "%~dp0_internal\launch.py" %*
rem After a double click, keep the window open for the error to be read.
if errorlevel 1 if "%~1"=="" pause
exit /b %errorlevel%
