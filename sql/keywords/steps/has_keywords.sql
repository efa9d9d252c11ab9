SELECT main.fsel_has_keywords() AS has_keywords;
