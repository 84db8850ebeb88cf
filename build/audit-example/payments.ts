export interface Payment {
  /** Days since 1 April 2025. */
  day: number;
  department: string;
  supplier: string;
  amount: bigint;
}

const TRADES = {
  Property: ['Roofing', 'Electrical', 'Cleaning'],
  Highways: ['Surfacing', 'Signs'],
  Leisure: ['Catering', 'Grounds Care'],
  Corporate: ['Software', 'Print', 'Recruitment'],
};
const SUPPLIERS = Object.entries(TRADES).flatMap(([department, trades]) =>
  trades.map((trade) => ({ department, supplier: `Example ${trade} Ltd` })),
);
const QUARTER_DAYS = 91;

/** What the analytics are there to find: large awards, runs just under a threshold, repeats, and a credit note. */
const PLANTED: [day: number, supplier: number, pence: number][] = [
  [16, 3, 8_640_000],
  [29, 7, 4_125_050],
  [57, 0, 2_500_000],
  [78, 9, 3_187_525],
  [13, 1, 485_000],
  [15, 1, 492_500],
  [17, 1, 479_999],
  [49, 6, 470_000],
  [52, 6, 495_000],
  [22, 5, 123_450],
  [30, 5, 123_450],
  [63, 8, 276_018],
  [64, 8, 276_018],
  [71, 2, -20_000],
];

/** A made-up quarter's payments in date order. The same count gives the same payments. */
export function madeUpPayments(count: number): Payment[] {
  let seed = 2025;
  const next = (below: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const ordinary = Array.from({ length: count - PLANTED.length }, () => [
    next(QUARTER_DAYS),
    next(SUPPLIERS.length),
    25_000 + next(375_000),
  ]);
  return [...PLANTED, ...ordinary]
    .map(([day = 0, supplier = 0, pence = 0]) => ({
      day,
      department: '',
      supplier: '',
      ...SUPPLIERS[supplier],
      amount: BigInt(pence),
    }))
    .sort((a, b) => a.day - b.day);
}
