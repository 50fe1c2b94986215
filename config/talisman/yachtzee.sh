#!/bin/sh
# Talisman may name a socket in the drop file, and go on reading it itself.
exec /opt/doorserver/bin/doorserver door --stdio "temp/$1/door32.sys"
