SELECT DISTINCT cell FROM main.fsel_sweeps;
