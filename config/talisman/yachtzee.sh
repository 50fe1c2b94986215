#!/bin/sh
exec /opt/doorserver/bin/doorserver door "temp/$1/door32.sys"
