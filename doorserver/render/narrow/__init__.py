"""The narrow layout: any window from 40 by 22 up to just short of 80 by 24."""
