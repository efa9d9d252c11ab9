SELECT main.fsel_revision() AS revision;
